package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
)

var (
	only    = flag.String("only", "", "run only the work whose name has this text")
	python  = flag.String("python", "", "a Python that has the peers")
	solo    = flag.Bool("solo", false, "leave out the peers")
	against = flag.String("against", "", "also time this library as it was at a commit")
	child   = flag.String("child", "", "do one task, given as JSON")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	ctx := context.Background()
	if *child != "" {
		var t task
		check(json.Unmarshal([]byte(*child), &t))
		check(json.NewEncoder(os.Stdout).Encode(t.do(ctx)))
		return
	}
	if *python == "" && !*solo {
		*python = installPeers()
	}
	fmt.Printf("%s, %d cores, %v.\n\n", runtime.Version(), runtime.GOMAXPROCS(0), vec.Current())
	fmt.Println("| Work | Ours | Our peak memory | Against | Its time | Times as long | Same answers |")
	fmt.Println("|---|---|---|---|---|---|---|")
	agreed := true
	for _, t := range tasks {
		if strings.Contains(t.Name, *only) && !t.report(t.contest(ctx)) {
			agreed = false
		}
	}
	if !agreed {
		log.Fatal("Some answers differ on over 0.5% of the rows.")
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
