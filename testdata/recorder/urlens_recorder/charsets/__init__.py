"""Legacy charsets as Java, Python and PHP have them."""
