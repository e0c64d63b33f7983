package design

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/isogloss/isogloss/internal/lists"
)

// Member is a text, or all that a unit has of one class, as a permutation sees it.
type Member struct {
	// Unit is empty for a member that is a unit by itself.
	Unit string
	// Label is the member's class or side. It is empty under a numeric target.
	Label         string
	Pair, Stratum string
}

// Null is the permutation of a target under the hypothesis that it says nothing of the texts. It moves
// targets only within exchangeability blocks (Winkler et al. 2015, Multi-level block permutation):
//
//   - A unit of one class swaps as a whole, with the other such units of its strata.
//   - A unit of several classes shuffles its own, within each pair and stratum.
type Null struct {
	members []Member
	// wholes lists the members that move together.
	wholes [][]int
	blocks []block
}

type block struct {
	stratum string
	// within marks a block inside one unit.
	within bool
	wholes []int
	// singles lists the members where each whole has but one, which spares a draw two look-ups for each.
	singles []int
}

// NewNull finds the blocks of some members.
func NewNull(members []Member) *Null {
	n, at := &Null{members: members}, map[Member]int{}
	add := func(key Member, whole []int) {
		if _, met := at[key]; !met {
			at[key], n.blocks = len(n.blocks), append(n.blocks, block{stratum: key.Stratum, within: key.Unit != ""})
		}
		b := &n.blocks[at[key]]
		b.wholes, n.wholes = append(b.wholes, len(n.wholes)), append(n.wholes, whole)
	}
	for _, unit := range byUnit(members) {
		if !slices.ContainsFunc(unit, func(i int) bool { return members[i].Label != members[unit[0]].Label }) {
			add(Member{Stratum: strataOf(members, unit)}, unit)
			continue
		}
		for k, i := range unit {
			add(Member{Unit: members[i].Unit, Pair: members[i].Pair, Stratum: members[i].Stratum}, unit[k:k+1])
		}
	}
	for i, b := range n.blocks {
		if !slices.ContainsFunc(b.wholes, func(whole int) bool { return len(n.wholes[whole]) > 1 }) {
			for _, whole := range b.wholes {
				n.blocks[i].singles = append(n.blocks[i].singles, n.wholes[whole][0])
			}
		}
	}
	free := map[bool]int{false: 1}
	slices.SortStableFunc(n.blocks, func(a, b block) int { return cmp.Or(cmp.Compare(a.stratum, b.stratum), free[a.within]-free[b.within]) })
	return n
}

func byUnit(members []Member) (units [][]int) {
	at, all := map[string]int{}, make([]int, len(members))
	for i, m := range members {
		all[i] = i
		if unit, met := at[m.Unit]; met {
			units[unit] = append(units[unit], i)
			continue
		}
		if m.Unit != "" {
			at[m.Unit] = len(units)
		}
		units = append(units, all[i:i+1:i+1])
	}
	return units
}

// strataOf names all the strata of a unit. An author of prose and verse can stand in only for another of both.
func strataOf(members []Member, unit []int) string {
	strata := lists.Map(unit, func(i int) string { return members[i].Stratum })
	slices.Sort(strata)
	return strings.Join(slices.Compact(strata), "\x00")
}

// Draw returns a random permutation: member i takes the target of member donors[i]. Where whole units
// differ in size, the donor's members take turns.
func (n *Null) Draw(random *rand.Rand) (donors []int) {
	donors = make([]int, len(n.members))
	for _, b := range n.blocks {
		for to, from := range random.Perm(len(b.wholes)) {
			if b.singles != nil {
				donors[b.singles[to]] = b.singles[from]
				continue
			}
			donor := n.wholes[b.wholes[from]]
			for k, i := range n.wholes[b.wholes[to]] {
				donors[i] = donor[k%len(donor)]
			}
		}
	}
	return donors
}

// Sides lists the members that have a label, and the others.
type Sides [2][]int

func (n *Null) having(label string, b block) (count int) {
	return lists.Count(b.wholes, func(whole int) bool { return n.members[n.wholes[whole][0]].Label == label })
}

// Count returns the number of ways in which a label can fall, which may be infinite, and the least two-sided
// p-value that they allow. Where every block is half and half, each way has its mirror image among them.
func (n *Null) Count(label string) (ways, leastP float64) {
	ways, mirrored := 1.0, 2.0
	for _, b := range n.blocks {
		count := n.having(label, b)
		ways *= math.Round(combin.GeneralizedBinomial(float64(len(b.wholes)), float64(count)))
		if 2*count != len(b.wholes) {
			mirrored = 1
		}
	}
	return ways, min(1, mirrored/ways)
}

// All yields each of the ways that Count counts, for an exact test. It reuses the slices.
func (n *Null) All(label string) iter.Seq[Sides] {
	return func(yield func(Sides) bool) { n.each(label, n.blocks, Sides{}, yield) }
}

func (n *Null) each(label string, blocks []block, before Sides, yield func(Sides) bool) bool {
	if len(blocks) == 0 {
		return yield(before)
	}
	for chosen := combin.NewCombinationGenerator(len(blocks[0].wholes), n.having(label, blocks[0])); chosen.Next(); {
		sides, firsts := before, chosen.Combination(nil)
		for k, whole := range blocks[0].wholes {
			side := 1
			if len(firsts) > 0 && firsts[0] == k {
				side, firsts = 0, firsts[1:]
			}
			sides[side] = append(sides[side], n.wholes[whole]...)
		}
		if !n.each(label, blocks[1:], sides, yield) {
			return false
		}
	}
	return true
}

// Matched returns up to so many random ways in which a label can fall, for a statistic that depends on the amount
// of text. In each block the label gets as nearly its real share of the members' sizes as whole units allow.
// The ways differ from each other and from the real one, so few units give fewer. Asking for more leaves the first as they are.
func (n *Null) Matched(label string, sizes []int, most int, random *rand.Rand) (ways []Sides) {
	var observed Sides
	orders, wanted, size := make([][]int, len(n.blocks)), make([]int, len(n.blocks)), make([]int, len(n.wholes))
	for k, b := range n.blocks {
		orders[k] = slices.Clone(b.wholes)
		for _, whole := range b.wholes {
			for _, i := range n.wholes[whole] {
				size[whole] += sizes[i]
				if n.members[i].Label == label {
					observed[0], wanted[k] = append(observed[0], i), wanted[k]+sizes[i]
				} else {
					observed[1] = append(observed[1], i)
				}
			}
		}
	}
	seen := map[string]bool{observed.partition(): true}
	for tries := 0; len(ways) < most && tries < 100*most; tries++ {
		var sides Sides
		for k, order := range orders {
			random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
			cut := n.having(label, n.blocks[k])
			if cut > 0 && cut < len(order) {
				cut = cutNearest(order, size, wanted[k])
			}
			for at, whole := range order {
				side := min(1, max(0, at-cut+1))
				sides[side] = append(sides[side], n.wholes[whole]...)
			}
		}
		if key := sides.partition(); !seen[key] {
			seen[key], ways = true, append(ways, sides)
		}
	}
	return ways
}

// cutNearest returns how many units, taken in order, come nearest to a size. It leaves neither side empty.
func cutNearest(order, sizes []int, wanted int) int {
	cut, size := 1, sizes[order[0]]
	for ; cut < len(order)-1 && 2*size+sizes[order[cut]] < 2*wanted; cut++ {
		size += sizes[order[cut]]
	}
	return cut
}

// partition names the sides by the members that lie with member 0, so that their mirror image has the same name.
func (s Sides) partition() string {
	with := s[1]
	if slices.Contains(s[0], 0) {
		with = s[0]
	}
	marks := make([]byte, len(s[0])+len(s[1]))
	for _, member := range with {
		marks[member] = 1
	}
	return string(marks)
}

// Pick returns the items of each side.
func Pick[T any](sides Sides, items []T) (picked [2][]T) {
	for side, members := range sides {
		picked[side] = make([]T, len(members))
		for k, i := range members {
			picked[side][k] = items[i]
		}
	}
	return picked
}
