"""Makes and measures the game's music, effects and voice. It is not in the wheel; see docs/sound.md."""
