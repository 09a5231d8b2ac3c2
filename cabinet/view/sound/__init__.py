"""Sound effects: how each is synthesized, which one each event plays, and which card plays them."""
