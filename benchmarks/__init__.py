"""Commands that measure speed and accuracy. They are not part of the product."""
