from tilesight.people.summary import Listed as Listed
