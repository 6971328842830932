package view

// TODO
type Message struct{}
