"""One parser for each format: text in, a value with spans and problems out. None of them raises."""
