package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gonbml/gonb-ml/internal/files/disk"
)

//go:embed peers.py
var peersScript string

// contest returns the best result of each contestant.
func (t task) contest(ctx context.Context) map[string]result {
	t.Dir = must(os.MkdirTemp("", "mlgo-bench-"))
	defer func() { check(os.RemoveAll(t.Dir)) }()
	train, test := makeData(ctx, t.Data)
	writeData(filepath.Join(t.Dir, "train"), train)
	writeData(filepath.Join(t.Dir, "test"), test)
	if t.Kind == "csv" {
		writeCSV(filepath.Join(t.Dir, "train.csv"), train)
	}
	best := map[string]result{}
	for _, who := range t.turns() {
		cmd := t.command(who)
		if cmd == nil {
			continue
		}
		var r result
		check(json.Unmarshal(output(cmd), &r))
		if old, ok := best[who]; ok {
			r.Fit, r.Predict = min(r.Fit, old.Fit), min(r.Predict, old.Predict)
		}
		best[who] = r
	}
	return best
}

// turns lists the contestants in the order of their runs.
func (t task) turns() []string {
	turns := slices.Repeat(append([]string{ours}, t.rivals...), max(1, t.rounds))
	if *against != "" && slices.Contains(t.rivals, earlier) {
		const closeRounds = 6 // That race is always close.
		turns = append(turns, slices.Repeat([]string{ours, earlier}, closeRounds-max(1, t.rounds))...)
	}
	return turns
}

// command returns nil for a contestant that the flags leave out.
func (t task) command(who string) *exec.Cmd {
	t.Who = who
	spec := string(must(json.Marshal(t)))
	switch {
	case who == earlier && *against == "":
		return nil
	case who == earlier:
		return exec.Command(earlierBench(), "-child", spec)
	case who == ours || who == callsOnly || who == builtIn || who == tenth:
		return exec.Command(must(os.Executable()), "-child", spec)
	case *solo:
		return nil
	case who == plain:
		return exec.Command(must(os.Executable()), "-child", spec)
	}
	return exec.Command(*python, "-c", peersScript, spec)
}

func output(cmd *exec.Cmd) []byte {
	cmd.Stderr = os.Stderr
	return must(cmd.Output())
}

// earlierBench builds this program as it was at the commit of -against.
var earlierBench = sync.OnceValue(func() string {
	dir := must(os.MkdirTemp("", "mlgo-bench-"))
	defer func() { check(os.RemoveAll(dir)) }()
	unpack := exec.Command("tar", "-x", "-C", dir)
	unpack.Stdin = bytes.NewReader(output(exec.Command("git", "archive", *against)))
	output(unpack)
	program := filepath.Join(must(disk.CacheDir("bench")), "earlier")
	output(exec.Command("go", "build", "-C", dir, "-o", program, "./internal/app/bench"))
	return program
})

func installPeers() string {
	prefix := filepath.Join(must(disk.CacheDir("bench")), "python")
	installed := filepath.Join(prefix, "bin", "python")
	if _, err := os.Stat(installed); err == nil {
		return installed
	}
	for _, tool := range []string{"micromamba", "mamba", "conda"} {
		if _, err := exec.LookPath(tool); err == nil {
			output(exec.Command(tool, "create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge",
				"python=3.12", "numpy", "pandas", "scikit-learn", "scikit-learn-intelex", "pytorch-cpu"))
			return installed
		}
	}
	log.Fatal("Install micromamba, mamba or conda, or name a Python that has the peers with -python.")
	return ""
}
