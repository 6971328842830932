package jobs

func (w *worker) subscribeLive() {}
