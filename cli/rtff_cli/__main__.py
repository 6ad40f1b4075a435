from rtff_cli.main import main

main(prog_name="rtff")
