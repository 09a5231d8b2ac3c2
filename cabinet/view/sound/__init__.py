"""Effects, music and the announcer: what each event plays, and on which sound card."""
