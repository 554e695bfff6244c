"""What players can ask for. Pages, the API and sockets all call these."""
