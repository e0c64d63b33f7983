// Package cnn classifies sequences of words with a small convolutional network:
// embeddings, filters of width 3, ReLU, max pooling and an output layer (Kim 2014).
//
// The maximum is taken over passages of one length. Each passage is a training example,
// and a document's scores are the mean of its passages'. One maximum over a long
// document would show the network only a few words of it, and would grow with its length.
//
// A fit runs on one thread. The same random stream gives the same model on the same
// instruction set.
package cnn
