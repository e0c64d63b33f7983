// Package diff says whether two results trees really differ, and how one varies across its seeds.
//
// Compare first finds what differs in the specs and inputs. It then reads each experiment
// into cells, lines them up by their keys, and tests each difference against the noise that
// the cell's own record shows. AcrossSeeds looks inside one tree.
//
// The package knows no kind of experiment, only the roles that the manifest declares:
//
//   - A summary gives a cell for each row. It is tested on the predictions or the segments
//     beside it, or else on its interval.
//   - A ranking gives a cell for each list, numbers a cell each, and estimates one for each row.
//
// An experiment with none of these is compared by the hashes of its files.
package diff
