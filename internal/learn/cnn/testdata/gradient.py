"""Read a network and a document as JSON, and print PyTorch's gradient of the loss."""

import json
import sys

import torch
from torch.nn import functional

given = json.load(sys.stdin)
dimensions, filters, classes = given["Shape"]
embeddings = torch.tensor(given["Embeddings"], requires_grad=True)
layers = torch.tensor(given["Layers"], requires_grad=True)
sizes = [3 * filters * dimensions, filters, classes * filters, classes]
kernels, filter_bias, output, class_bias = torch.split(layers, sizes)

document = torch.tensor([given["Document"]])
words = functional.embedding(document, embeddings.view(-1, dimensions), padding_idx=0)
weight = kernels.view(3, filters, dimensions).permute(1, 2, 0)
pooled = functional.conv1d(words.transpose(1, 2), weight, filter_bias).relu().amax(2)
logits = functional.linear(pooled, output.view(classes, filters), class_bias)
loss = functional.cross_entropy(logits, torch.tensor([given["Label"]]))
gradient = torch.cat(torch.autograd.grad(loss, [embeddings, layers]))
json.dump(gradient.tolist(), sys.stdout)
