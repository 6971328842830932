package rest

func (s *server) channelRoutes() {}
