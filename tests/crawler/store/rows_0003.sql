-- A row or more in every table of format 0003. A released format's file never changes.
INSERT INTO cases (name, name_key) VALUES ('Ada Quill', 'ada quill');
INSERT INTO pages VALUES (392543177127010321, 'http://a.test/', 'ok', '', '2027-01-04 09:30:00.000000', FALSE, NULL, NULL, 'Ada', '["http://a.test/menu", "http://c.test/"]', '[0]', 'An oboist', 'oboist', '["ada@a.test"]', '[1]', 'Ada Quill plays the oboe.
Menu');
INSERT INTO pages VALUES (-2521492095915611503, 'http://b.test/', 'ok', '', '2027-01-04 09:30:01.000000', FALSE, 392543177127010321, 'http://a.test/', '', '[]', '[]', '', '', '[]', '[]', '');
INSERT INTO pages VALUES (7907603816919185027, 'http://c.test/', 'failed', 'timed out', '2027-01-04 09:31:00.000000', TRUE, NULL, NULL, '', '[]', '[]', '', '', '[]', '[]', '');
INSERT INTO results VALUES (1, 1, 392543177127010321, 'HTTP://A.TEST', 'First', 'Plays the oboe');
INSERT INTO results VALUES (1, 2, -2521492095915611503, 'http://b.test/', '', '');
INSERT INTO visits VALUES (1, 7907603816919185027);
INSERT INTO citations VALUES (7907603816919185027, 392543177127010321);
INSERT INTO related VALUES (1, 'ppr8', 1, 1, 7907603816919185027, 'http://c.test/', 0.25);
INSERT INTO related_kinds VALUES (1, 'ppr8');
INSERT INTO indegrees VALUES ('c.test', 12);
INSERT INTO site_turns VALUES ('a.test', 1799055000.5);
INSERT INTO crawls VALUES (1, 'a recipe', 2, '2027-01-04 09:30:00.000000');
INSERT INTO parameter_sets VALUES ('a hash', :parameters);
INSERT INTO runs VALUES (1, 'learned', 1, 7, 'a hash', 'a digest', :findings);
INSERT INTO placements VALUES (1, 'learned', 7, 1, 'The oboist', 0.75);
INSERT INTO placements VALUES (1, 'learned', 7, 2, 'The oboist', 0.5);
INSERT INTO corrections (case_id, same, url, other_url) VALUES (1, TRUE, 'http://a.test/', 'http://b.test/');
INSERT INTO given_names (case_id, name, urls) VALUES (1, 'The oboist', '["http://a.test/", "http://b.test/"]');
