"""The words for every message code: the catalogues, and the code that formats them."""
