"""The few shapes that an answer can take. Templates and exporters know these, and no kind of part."""
