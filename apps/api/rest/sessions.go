package rest

func (s *server) sessionRoutes() {}
