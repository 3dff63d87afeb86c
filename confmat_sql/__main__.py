from confmat_sql.cli import main

main()
