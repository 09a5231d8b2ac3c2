"""The table: where everything lies in each game, and how it is drawn and moved."""
