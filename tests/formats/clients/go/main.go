// Logs in with MYSQL_DSN and prints the answer to the query in the first argument.
package main

import (
	"database/sql"
	"fmt"
	"log"
	"os"

	_ "github.com/go-sql-driver/mysql"
)

func main() {
	db, err := sql.Open("mysql", os.Getenv("MYSQL_DSN"))
	if err != nil {
		log.Fatal(err)
	}
	var answer string
	if err := db.QueryRow(os.Args[1]).Scan(&answer); err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
}
