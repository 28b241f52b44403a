package main

import (
	"fmt"
	"os"
	"strconv"

	"github.com/gonbml/gonb-ml/internal/xlsx"
)

func main() {
	note, err := convert(os.Args[1:])
	if err != nil {
		fmt.Fprint(os.Stderr, "error\x00", err)
		return
	}
	fmt.Fprint(os.Stderr, "note\x00", note)
}

func convert(args []string) (note string, err error) {
	if len(args) != 2 {
		return "", fmt.Errorf("want a sheet and a limit, got %q", args)
	}
	limit, err := strconv.Atoi(args[1])
	if err != nil {
		return "", err
	}
	return xlsx.ToCSV(os.Stdout, os.Stdin, args[0], limit)
}
