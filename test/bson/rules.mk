FORMATS += bson
NAMED += bson
