"""`bench/run compare`: builds two commits, times them in turns, and tells if one is slower."""
