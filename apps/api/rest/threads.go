package rest

func (s *server) threadRoutes() {}
