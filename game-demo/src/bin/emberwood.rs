//! Emberwood alone. It is far smaller than `game-demo`, since it links neither egui nor clap.

fn main() -> husk2d::Result {
    game_demo::play()
}
