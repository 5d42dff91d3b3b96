"""The neutral document, and the words and notation from which it is built."""
