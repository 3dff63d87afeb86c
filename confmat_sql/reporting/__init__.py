"""Reports. One model says what a report holds, and a renderer per format draws it."""
