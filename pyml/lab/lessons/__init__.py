"""What a lesson's claims and tasks ask of a scene. docs/writing-lessons.md has the language."""
