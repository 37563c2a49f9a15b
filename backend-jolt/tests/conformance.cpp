// Every rule and every scene of the conformance kit on Jolt, or those whose names have the argument in them.
#include "scenery.hpp"

#include <map>
#include <string>

namespace {

/// The rules that are about something which Jolt does not have.
const std::map<std::string, const char *> UNMET = {
    {"step_report", "Jolt keeps the impulses of its contacts to itself"},
    {"margins", "Jolt has no margin for one collider"},
    {"one_sided_meshes", "Jolt's meshes have no such flag: it is each query that picks a side"},
};

struct Tally {
    int passed = 0, unmet = 0, wrong = 0;
};

void note(void *user, const char *name, SurefootVerdict verdict, const char *reason) {
    Tally &tally = *static_cast<Tally *>(user);
    const auto unmet = UNMET.find(name);
    const bool is_wrong = verdict != (unmet == UNMET.end() ? SUREFOOT_VERDICT_PASSED : SUREFOOT_VERDICT_SKIPPED);
    ++(is_wrong ? tally.wrong : unmet == UNMET.end() ? tally.passed : tally.unmet);
    if (is_wrong)
        std::printf("WRONG %s: %s\n", name,
                    verdict == SUREFOOT_VERDICT_PASSED ? "it passes, but is listed as unmet" : reason);
    else if (unmet != UNMET.end())
        std::printf("unmet %s: %s\n", name, unmet->second);
}

} // namespace

int main(int count, char **arguments) {
    const JoltLibrary library;
    const SurefootScenery scenery = jolt_scenery();
    int wrong = 0;
    for (const auto &[suite, name] :
         {std::pair{SUREFOOT_SUITE_RULES, "rules"}, std::pair{SUREFOOT_SUITE_COURSE, "standard scenes"},
          std::pair{SUREFOOT_SUITE_EXTRAS, "extra scenes"}}) {
        Tally tally;
        SurefootKitListener listener;
        listener.user = &tally;
        listener.verdict = note;
        surefoot::call(surefoot_kit_check, &scenery, suite, count > 1 ? arguments[1] : "", &listener).value();
        std::printf("%s: %d passed, %d unmet, %d wrong\n", name, tally.passed, tally.unmet, tally.wrong);
        wrong += tally.wrong;
    }
    return wrong == 0 ? 0 : 1;
}
