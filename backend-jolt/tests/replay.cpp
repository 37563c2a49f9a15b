// Plays a scene on Jolt, and prints its trace.
#include "scenery.hpp"

int main(int count, char **arguments) {
    if (count != 2) {
        static_cast<void>(std::fputs("usage: replay SCENE\n", stderr));
        return 2;
    }
    const JoltLibrary library;
    const SurefootScenery scenery = jolt_scenery();
    SurefootKitListener listener;
    listener.trace = [](void *, const char *csv) { static_cast<void>(std::fputs(csv, stdout)); };
    const surefoot::Result<> played = surefoot::call(surefoot_kit_replay, &scenery, arguments[1], &listener);
    if (!played) static_cast<void>(std::fprintf(stderr, "error: %s\n", played.message()));
    return played ? 0 : 1;
}
