package rest

func (s *server) instanceRoutes() {}
