// Package shift finds the words that two varieties use differently, from word
// vectors trained on each.
//
// Two trainings never agree, and they agree less the rarer a word is, so a raw
// distance mostly measures how much text there was. The default method
// therefore compares each distance with a null:
//
//  1. The design permutes the varieties' units (documents or groups) between them.
//  2. Aligned, or Overlapping, compares two trained spaces. Its Profile has a
//     distance for each shared word.
//  3. Calibrate scores the real split's profile against those of the permutations.
//  4. Find adds each word's neighbour, the words that only one variety has,
//     and corrected p-values.
//
// Regress is the dialect paper's method, which has no null of its own.
package shift
