# The admin's lists show times in this format. The site's own pages use `accounts.times`.
DATETIME_FORMAT = "j M Y, H:i T"
