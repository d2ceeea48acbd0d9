"""The bundled rating models, which the server finds only through entry points."""
