"""Taking the work away: the rows as columns, and a script that repeats the page's score."""
