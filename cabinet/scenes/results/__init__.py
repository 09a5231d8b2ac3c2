"""After a round or a match: the scoreboard, initials, ratings, remarks and the results page."""
