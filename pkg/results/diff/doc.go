// Package diff says whether two results trees really differ, and how one varies across its seeds.
//
// Compare first finds what differs in the specs and inputs. It then reads each experiment
// into cells, lines them up by their keys, and tests each difference against the noise that
// the cell's own record shows. AcrossSeeds looks inside one tree.
//
// The package knows no kind of experiment, only the files in an experiment's folder:
//
//   - summary.csv gives a cell for each row. It is tested on predictions.csv.gz, on counts
//     for each segment (segments.csv.gz or counts/METRIC.csv.gz), or else on its interval.
//   - A CSV file with the columns rank and word, or rank and feature, gives a cell for each
//     ranked list. NAME-by-seed.csv.gz holds each seed's lists.
//   - A CSV file that ends in the columns metric and value gives a cell for each row.
//
// An experiment with none of these is compared by the numbers in its small tables, and by
// the hashes of its other files.
package diff
