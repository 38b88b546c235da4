"""The pictures of the Levels: the map, trays of samples, cards, shelves, floors and stars."""
