"""What all kinds of model share: the interface, the rule that turns scores into labels, and the folder."""
