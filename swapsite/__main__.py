from swapsite.cli import main

main()
