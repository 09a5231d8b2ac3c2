"""What every scene that shows a card table shares: the presenter, and the messages that it can show."""
