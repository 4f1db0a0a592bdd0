FORMATS += proto
