package rest

func (s *server) presenceRoutes() {}
