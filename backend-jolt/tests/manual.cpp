// The `Player` of docs/jolt.md stands, runs and jumps at 144 frames a second, on a tap that lasts for one frame.
#include "../examples/simulation.hpp"

#include <player.hpp>

#include <string>

int main() {
    const JoltLibrary library;
    Simulation game;
    game.add(new JPH::BoxShape(JPH::Vec3(50, 0.5F, 50)), JPH::RVec3(0, -0.5F, 0));
    Player player(game.system, CHARACTERS);

    surefoot::Pose pose;
    std::string clips;
    std::string playing;
    for (int frame = 0; frame < 432; ++frame) {
        surefoot::Input input;
        input.movement = {frame < 72 ? 0.0F : 1.0F, 0, 0};
        input.jump = frame == 145;
        pose = player.frame(1.0F / 144, input, game.memory, game.jobs);
        if (playing != player.clip()) clips += playing = player.clip();
    }
    std::printf("%s, to x = %.2f\n", clips.c_str(), pose.feet.x);
    const surefoot::Snapshot whole = player.hero.snapshot().value();
    const surefoot::Snapshot sent = surefoot::snapshot_expand(surefoot::snapshot_compact(whole).value()).value();
    if (!surefoot::snapshots_match(whole, sent, 1e-3F).value()) return 1;
    return clips == "IdleRunJumpFallRun" && std::abs(pose.feet.x - 12.5) < 0.1 ? 0 : 1;
}
