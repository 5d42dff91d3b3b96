"""What all kinds of part share: their base class, the facts that they read, common slips and common working."""
