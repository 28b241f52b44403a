package work

import (
	"sync"
	"testing"
	"time"
)

func TestTeamDoesEachPartOnce(t *testing.T) {
	for workers := range 5 {
		team := NewTeam(workers)
		for parts := range 50 {
			calls := make([]int, parts)
			team.Do(parts, func(part int) { calls[part]++ })
			for part, n := range calls {
				if n != 1 {
					t.Fatalf("%d workers did part %d of %d %d times", workers, part, parts, n)
				}
			}
		}
		team.Close()
	}
}

// Each part waits for the other, so the job ends only if the helper wakes.
func TestTeamWakesAfterAPause(t *testing.T) {
	team := NewTeam(2)
	defer team.Close()
	for range 3 {
		var both sync.WaitGroup
		both.Add(2)
		team.Do(2, func(int) {
			both.Done()
			both.Wait()
		})
		time.Sleep(10 * spinTime)
	}
}

func TestTeamPassesOnAPanic(t *testing.T) {
	team := NewTeam(3)
	defer team.Close()
	defer func() {
		if p := recover(); p != "part 5" {
			t.Errorf("recovered %v, want the panic of part 5", p)
		}
	}()
	team.Do(8, func(part int) {
		if part == 5 {
			panic("part 5")
		}
	})
}
