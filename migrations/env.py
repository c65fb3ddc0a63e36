"""Run the migrations inside the transaction that `crawler.store.formats` has opened."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
