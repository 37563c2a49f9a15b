//! Makes a test of every Rust block in the manual. Those of the Bevy page need more of Bevy than
//! this workspace builds, and are tests of `examples/bevy`.

macro_rules! pages {
    ($($name:ident = $path:literal if $features:meta;)*) => {$(
        #[cfg($features)]
        #[doc = include_str!(concat!("../docs/", $path))]
        mod $name {}
    )*};
}

pages! {
    animation = "animation.md" if feature = "rapier";
    builtin = "builtin.md" if all();
    custom_backend = "custom-backend.md" if feature = "rapier";
    bodies = "bodies.md" if feature = "rapier";
    moves = "moves.md" if feature = "rapier";
    netcode = "netcode.md" if feature = "rapier";
    npcs = "npcs.md" if feature = "rapier";
    own_moves = "own-moves.md" if feature = "rapier";
    parts = "parts.md" if feature = "mock";
    performance = "performance.md" if feature = "rapier";
    rapier = "rapier.md" if feature = "rapier";
    recipes = "recipes.md" if feature = "rapier";
    testing_your_game = "testing-your-game.md" if feature = "mock";
    tuning = "tuning.md" if feature = "files";
}
