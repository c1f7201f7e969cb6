from foodsite.cli import main

main()
