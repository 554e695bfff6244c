from swapsite.cli.main import main

main()
