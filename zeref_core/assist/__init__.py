"""Moving through memory as through code: names, hovers, completions, outlines and renames."""
