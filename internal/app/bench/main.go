package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/files/disk"
)

//go:embed peers.py
var peers string

var (
	only   = flag.String("only", "", "run only the work whose name has this text")
	python = flag.String("python", "", "a Python that has the peers")
	solo   = flag.Bool("solo", false, "leave out the peers")
	child  = flag.String("child", "", "do one task, given as JSON")
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	flag.Parse()
	log.SetFlags(0)
	ctx := context.Background()
	if *child != "" {
		var t task
		must(0, json.Unmarshal([]byte(*child), &t))
		r := t.do(ctx)
		r.PeakMB = peakMB()
		must(0, json.NewEncoder(os.Stdout).Encode(r))
		return
	}
	if *python == "" && !*solo {
		*python = installPeers()
	}
	fmt.Printf("%s, %d cores, %v.\n\n", runtime.Version(), runtime.GOMAXPROCS(0), vec.Current())
	fmt.Println("| Work | Ours | Our peak memory | Against | Its time | Times as long | Same answers |\n|---|---|---|---|---|---|---|")
	agreed := true
	for _, t := range tasks {
		if strings.Contains(t.Name, *only) {
			agreed = t.contest(ctx) && agreed
		}
	}
	if !agreed {
		log.Fatal("Some answers differ on over 0.5% of the rows.")
	}
}

func (t task) contest(ctx context.Context) (agreed bool) {
	t.Dir = must(os.MkdirTemp("", "mlgo-bench-"))
	defer func() { must(0, os.RemoveAll(t.Dir)) }()
	train, test, err := makeData(ctx, t.Data)
	must(0, err)
	must(0, writeData(filepath.Join(t.Dir, "train"), train))
	must(0, writeData(filepath.Join(t.Dir, "test"), test))
	if t.Kind == "csv" {
		must(0, writeCSV(t.Dir, train))
	}
	who := []string{ours}
	if !*solo {
		who = append(who, t.rivals...)
	}
	best := map[string]result{}
	for range max(1, t.rounds) {
		for _, name := range who {
			if r, old := t.run(name), best[name]; old.Fit == 0 || r.Fit < old.Fit {
				best[name] = r
			}
		}
	}
	us := best[ours]
	lead := fmt.Sprintf("| %s | %s | %.0f MB |", t.Name, us.pair("%.3g s", us.Fit, us.Predict), us.PeakMB)
	if t.Once {
		lead = strings.Replace(lead, " |", fmt.Sprintf(" (accuracy %.4f) |", us.Accuracy), 1)
	}
	if agreed = true; *solo {
		fmt.Println(lead)
		return true
	}
	for _, rival := range t.rivals {
		them, same := best[rival], "–"
		if us.Answers != nil {
			share := t.agreement(us.Answers, them.Answers)
			same, agreed = fmt.Sprintf("%.4g%%", 100*share), agreed && share >= 0.995
		}
		fmt.Printf("%s %s | %s | %s | %s |\n", lead, rival, us.pair("%.3g s", them.Fit, them.Predict), us.pair("%.3g×", them.Fit/us.Fit, them.Predict/us.Predict), same)
		lead = "| | | |"
	}
	return agreed
}

// pair writes a figure for fitting and, where there is one, for predicting.
func (r result) pair(format string, fit, predict float64) string {
	if r.Predict == 0 {
		return fmt.Sprintf(format, fit)
	}
	return fmt.Sprintf(format+", "+format, fit, predict)
}

func (t task) agreement(a, b []float64) float64 {
	tolerance, same := 1e-9, 0
	if t.Kind == "sweep" {
		tolerance = 1e-3 // Three rows of 3,000.
	}
	for i := range min(len(a), len(b)) {
		if math.Abs(a[i]-b[i]) <= tolerance {
			same++
		}
	}
	return float64(same) / float64(len(a))
}

func (t task) run(who string) (r result) {
	t.Who = who
	spec := string(must(json.Marshal(t)))
	cmd := exec.Command(*python, "-c", peers, spec)
	if who == ours || who == plain {
		cmd = exec.Command(must(os.Executable()), "-child", spec)
	}
	cmd.Stderr = os.Stderr
	must(0, json.Unmarshal(must(cmd.Output()), &r))
	return r
}

// peakMB is the most memory that this process has held, in millions of bytes, or 0 outside Linux.
func peakMB() (mb float64) {
	status, _ := os.ReadFile("/proc/self/status")
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(line, &mb)
	return mb * 1024 / 1e6
}

func installPeers() string {
	prefix := filepath.Join(must(disk.CacheDir("bench")), "peers")
	installed := filepath.Join(prefix, "bin", "python")
	if _, err := os.Stat(installed); err == nil {
		return installed
	}
	for _, tool := range []string{"micromamba", "mamba", "conda"} {
		if _, err := exec.LookPath(tool); err == nil {
			cmd := exec.Command(tool, "create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge",
				"python=3.12", "numpy", "pandas", "scikit-learn", "scikit-learn-intelex")
			cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
			return must(installed, cmd.Run())
		}
	}
	log.Fatal("Install micromamba, mamba or conda, or name a Python that has the peers with -python.")
	return ""
}
