"""Sound effects: how each is synthesized, and which one each event plays."""
