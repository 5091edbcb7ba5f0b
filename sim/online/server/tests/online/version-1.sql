PRAGMA application_id = 1196651117;
PRAGMA user_version = 1;
CREATE TABLE rooms (code TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT;
CREATE TABLE uptime (ms INTEGER NOT NULL, writes INTEGER NOT NULL) STRICT;
INSERT INTO uptime VALUES (500000, 512);
INSERT INTO rooms VALUES ('BCDF', '{"code":"BCDF","seats":[{"name":"Bob","token":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"},{"name":"Ann","token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}],"game":2,"moves":["e2e4","c7c5"],"status":"playing","winner":null,"clock":{"seconds":300,"left_ms":[299000,297000],"pressed_at":490000},"draw_offer":"black"}');
INSERT INTO rooms VALUES ('GHJK', '{"code":"GHJK","seats":[{"name":"Zoë","token":"cccccccccccccccccccccccccccccccc"},null],"game":1,"moves":[],"status":"waiting","winner":null,"clock":null,"draw_offer":null}');
INSERT INTO rooms VALUES ('LMNP', '{"code":"LMNP","seats":[{"name":"Ann","token":"dddddddddddddddddddddddddddddddd"},{"name":"Ann","token":"eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee"}],"game":1,"moves":["d2d4"],"status":"resigned","winner":"black","clock":null,"draw_offer":null}');
