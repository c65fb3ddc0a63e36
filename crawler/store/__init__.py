"""The store: schema, views and queries, for SQLite and Postgres. All SQL lives here."""
